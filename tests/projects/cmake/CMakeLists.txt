# The files, variables and targets that Kage relies on in a CMake project from CubeMX.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_PROJECT_NAME app)
project(${CMAKE_PROJECT_NAME} C ASM)
add_executable(${CMAKE_PROJECT_NAME})
add_subdirectory(cmake/stm32cubemx)
