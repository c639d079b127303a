# Build with: rpmbuild -tb ctdc-VERSION.tar.gz

# The plugin loads only into the release of GCC that it was built for.
%global gcc_release %(gcc -dumpfullversion 2>/dev/null || echo 0)
%global gcc_plugin_dir %(gcc -print-file-name=plugin 2>/dev/null || echo /missing)
%bcond_without check

Name:           ctdc
Version:        0.1.0
Release:        1%{?dist}
Summary:        GCC plugin that stops the build when a struct drifts from its contract
License:        MIT
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  elfutils-devel
BuildRequires:  gcc >= 11
BuildRequires:  gcc-c++
BuildRequires:  gcc-plugin-devel
BuildRequires:  gmp-devel
BuildRequires:  jansson-devel
BuildRequires:  make
BuildRequires:  zlib-devel
%if %{with check}
BuildRequires:  dejagnu
BuildRequires:  python3
%endif
Requires:       gcc%{?_isa} = %{gcc_release}

%description
ctdc checks a C struct against another struct, against a lock of its own past,
or against an Avro or Spark schema. Drift is a compile error at the field.

This package has the plugin, its header, the ctdc command, and support for
pkg-config, Autoconf, CMake, Meson and DejaGnu.

%package -n libctdc
Summary:        Checks shapes and Arrow data against C struct contracts at run time

%description -n libctdc
libctdc applies the rules of the ctdc plugin at run time, to the types of a
loaded module or a peer, and to Apache Arrow schemas and batches.

%package -n libctdc-devel
Summary:        Development files for libctdc
Requires:       ctdc%{?_isa} = %{version}-%{release}
Requires:       libctdc%{?_isa} = %{version}-%{release}

%description -n libctdc-devel
The headers, pkg-config file and manual page of libctdc.

%prep
%setup -q

%build
# The tests link the static library, which is not packaged.
%configure --disable-silent-rules --without-adbc \
    --docdir=%{_docdir}/ctdc --with-gcc-plugin-dir=%{gcc_plugin_dir}
%make_build

%install
%make_install
rm %{buildroot}%{_libdir}/*.la %{buildroot}%{_libdir}/*.a
# GCC gives a name that ends in .so straight to dlopen, which looks only in library directories.
ln -sr %{buildroot}%{gcc_plugin_dir}/ctdc.so %{buildroot}%{_libdir}/ctdc.so

%check
%if %{with check}
make check
%endif

%files
%license COPYING
%doc %{_docdir}/ctdc
%{_bindir}/ctdc
%{gcc_plugin_dir}/ctdc.so
%{_libdir}/ctdc.so
%{_includedir}/ctdc.h
%{_libdir}/pkgconfig/ctdc.pc
%dir %{_libdir}/cmake
%{_libdir}/cmake/ctdc
%dir %{_datadir}/aclocal
%{_datadir}/aclocal/ctdc.m4
%{_datadir}/ctdc
%dir %{_datadir}/bash-completion
%dir %{_datadir}/bash-completion/completions
%{_datadir}/bash-completion/completions/ctdc
%dir %{_datadir}/zsh
%dir %{_datadir}/zsh/site-functions
%{_datadir}/zsh/site-functions/_ctdc
%{_mandir}/man1/ctdc.1*
%{_mandir}/man7/ctdc-plugin.7*

%files -n libctdc
%license COPYING
%{_libdir}/libctdc.so.0*

%files -n libctdc-devel
%{_includedir}/ctdc
%{_libdir}/libctdc.so
%{_libdir}/pkgconfig/libctdc.pc
%{_mandir}/man3/libctdc.3*

%changelog
* Fri Dec 25 2026 Ctdc maintainers <maintainers@users.noreply.ctdc.example> - 0.1.0-1
- First release
