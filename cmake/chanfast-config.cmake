# Defines the targets chanfast::shared and chanfast::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/chanfast-targets.cmake)
