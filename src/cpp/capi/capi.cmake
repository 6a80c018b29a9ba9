# The C interface, which both the libraries and the Python extension hold.
set(capi_header ${CMAKE_CURRENT_LIST_DIR}/include/chanfast.h)
add_library(chanfast_capi OBJECT)
chanfast_add_folders(chanfast_capi capi)
target_include_directories(chanfast_capi PUBLIC capi/include)
target_link_libraries(chanfast_capi PRIVATE chanfast_engine)
target_compile_definitions(chanfast_capi PRIVATE CHANFAST_VERSION="${PROJECT_VERSION}")

# Writes a line for each function in the header, with \\1 for its name.
function(chanfast_list_functions output head line tail)
  file(READ ${capi_header} header)
  string(REGEX MATCHALL "chanfast_[a-z_]+\\(" names "${header}")
  list(TRANSFORM names REPLACE "(.+)\\(" "${line}")
  list(JOIN names "\n" lines)
  file(GENERATE OUTPUT ${output} CONTENT "${head}${lines}\n${tail}")
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${capi_header})
