add_library(stm32cubemx INTERFACE)
target_compile_definitions(stm32cubemx INTERFACE USE_HAL_DRIVER STM32L475xx)
target_include_directories(stm32cubemx INTERFACE @INCLUDES@)

add_library(Generated OBJECT @C_SOURCES@ @ASM_SOURCES@)
target_link_libraries(Generated PUBLIC stm32cubemx)
target_link_libraries(${CMAKE_PROJECT_NAME} Generated)
