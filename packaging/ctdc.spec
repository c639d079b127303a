# Build with: rpmbuild -tb ctdc-VERSION.tar.gz

# The plugin loads only into the release of GCC that it was built for.
%global gcc_release %(gcc -dumpfullversion 2>/dev/null || echo 0)
%global gcc_plugin_dir %(gcc -print-file-name=plugin 2>/dev/null || echo /missing)
%bcond_without check

# No distribution has the ADBC driver manager and DuckDB. ctdc-data is built if they are here, and
# will look for them in the same place. To name another, add: --define 'engines DIR'
%{!?engines: %global engines /opt/ctdc/engines}
%global has_engines %(test -e '%{engines}/lib/libadbc_driver_manager.so' && echo 1 || echo 0)
%global __requires_exclude ^libadbc_driver_manager
%if %{has_engines}
%global __brp_check_rpaths %{nil}
%endif

Name:           ctdc
Version:        0.3.0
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
BuildRequires:  libarchive-devel
BuildRequires:  libbpf-devel
BuildRequires:  pcre2-devel
BuildRequires:  libzstd-devel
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
Requires:       pcre2%{?_isa}

%description -n libctdc
libctdc applies the rules of the ctdc plugin at run time, to the types of a
loaded module or a peer, and to Apache Arrow schemas and batches.

%package -n libctdc-devel
Summary:        Development files for libctdc
Requires:       ctdc%{?_isa} = %{version}-%{release}
Requires:       libctdc%{?_isa} = %{version}-%{release}

%description -n libctdc-devel
The headers, pkg-config file and manual page of libctdc, and the Python module
for Apache Spark.

%if %{has_engines}
%package data
Summary:        Checks data files and tables against C struct contracts
Requires:       ctdc%{?_isa} = %{version}-%{release}
Requires:       libctdc-devel%{?_isa} = %{version}-%{release}

%description data
This package lets "ctdc validate" read CSV, JSON and Parquet files and database
tables. It also has libctdc-adbc, which gives a C program the same sources.

Both use DuckDB and the ADBC driver manager. If they are missing, ctdc names the
command that fetches them.
%endif

%prep
%setup -q

%build
# The tests link the static library, which is not packaged.
%configure --disable-silent-rules --with-adbc=%[%{has_engines} ? "%{engines}" : "no"] \
    --docdir=%{_docdir}/ctdc --with-gcc-plugin-dir=%{gcc_plugin_dir}
%make_build

%install
%make_install
rm %{buildroot}%{_libdir}/*.la %{buildroot}%{_libdir}/*.a %{buildroot}%{_libdir}/ctdc/*.la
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
%exclude %{_datadir}/ctdc/python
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
%dir %{_libdir}/ctdc
%{_libdir}/ctdc/spark-cells.so
%{_datadir}/ctdc/python
%{_mandir}/man3/libctdc.3*

%if %{has_engines}
%exclude %{_includedir}/ctdc/adbc.h

%files data
%{_bindir}/ctdc-data
%{_includedir}/ctdc/adbc.h
%{_libdir}/libctdc-adbc.so*
%{_libdir}/pkgconfig/libctdc-adbc.pc
%endif

%changelog
* Thu Dec 31 2026 Ctdc maintainers <maintainers@users.noreply.ctdc.example> - 0.3.0-1
- New release; see NEWS

* Sat Dec 26 2026 Ctdc maintainers <maintainers@users.noreply.ctdc.example> - 0.2.0-1
- Add the release gate, checks of binaries, ctdc validate and value rules

* Fri Dec 25 2026 Ctdc maintainers <maintainers@users.noreply.ctdc.example> - 0.1.0-1
- First release
