cmake_minimum_required(VERSION 3.15)
project(app C)

find_package(ctdc 0.1 REQUIRED)
add_executable(app app.c)
target_link_libraries(app PRIVATE ctdc::plugin)
target_compile_options(app PRIVATE "-include${CMAKE_CURRENT_SOURCE_DIR}/wire.lock.h")
