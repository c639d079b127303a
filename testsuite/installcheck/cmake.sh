# CMake, through find_package(ctdc).
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
needs cmake cmake --version
copy_example build-systems
make_deaf_compiler

succeeds "find_package finds it" cmake -S . -B build
check_builds build/app cmake --build build
expect "a compiler that ignores the plugin is refused" 1 "the ctdc plugin is not loaded" \
    env CC="$PWD/deaf-cc" cmake -S . -B deaf

# finding BUILD ARGUMENTS: configures again, in BUILD, with another call of find_package.
finding() {
    cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.19)
project(app C)
find_package(ctdc $2)
add_executable(app app.c)
target_link_libraries(app PRIVATE ctdc::header \$<TARGET_NAME_IF_EXISTS:ctdc::plugin>)
add_custom_target(version ALL ctdc::command --version)
message(STATUS "plugin: \${ctdc_plugin_FOUND}")
EOF
    cmake -S . -B "$1" && cmake --build "$1"
}

version=$(pkg-config --modversion ctdc)
expect "the plugin can be optional" 0 "plugin: FALSE" finding deaf "REQUIRED OPTIONAL_COMPONENTS plugin"
expect "an optional plugin is found, as is the command" 0 "plugin: TRUE
ctdc $version" finding build "$version EXACT REQUIRED OPTIONAL_COMPONENTS plugin"
expect "an unknown component is refused" 1 "not plugn" finding build "REQUIRED COMPONENTS plugn"
expect "a later version is refused" 1 'requested version "99"' finding build "99 REQUIRED"
expect "a range that ends earlier is refused" 1 "version range" finding build "0.0.1...<$version REQUIRED"
