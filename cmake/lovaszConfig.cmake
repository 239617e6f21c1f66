# What find_package(lovasz) reads. It gives the target lovasz::lovasz.
include(CMakeFindDependencyMacro)
find_dependency(Boost)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(TBB)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/lovaszTargets.cmake)
