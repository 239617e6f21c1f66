# A project of its own, which scripts/fuzz builds with clang: the whole library must be instrumented.
cmake_minimum_required(VERSION 3.21)
project(lovasz-fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_subdirectory(../.. lovasz EXCLUDE_FROM_ALL)

add_executable(fuzz targets.cpp)
target_include_directories(fuzz PRIVATE ../../src)
target_link_libraries(fuzz PRIVATE lovasz_io_read lovasz_checker)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
