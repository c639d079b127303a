cmake_minimum_required(VERSION 3.15)
project(acme C)

add_library(acme SHARED acme.c)
target_include_directories(acme PUBLIC include)

find_package(ctdc 0.2 REQUIRED)
ctdc_add_abi_targets(acme LOCK abi.lock.h HEADERS include/acme.h)
