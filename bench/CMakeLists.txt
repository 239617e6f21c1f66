find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(inner_loops ${sources})
target_link_libraries(inner_loops PRIVATE lovasz_prove benchmark::benchmark_main)
