# Each folder is a library, and can include only the folders that it links: its include path holds a symbolic link to
# itself alone. A folder under PRIVATE stays out of sight of those that link this one.
function(lovasz_expose target folder)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/layers/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/lovasz/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${root}/lovasz/${folder} SYMBOLIC)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${root}>)
  set_property(GLOBAL APPEND PROPERTY lovasz_folders ${target})
endfunction()

function(lovasz_folder folder)
  string(REPLACE / _ target lovasz_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} STATIC ${sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} ${ARGN})
  lovasz_expose(${target} ${folder})
endfunction()

add_subdirectory(checker)
lovasz_expose(lovasz_checker checker)

# ThreadSanitizer sees only the half of oneTBB's scheduler that is in its headers, and takes that for races.
set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)

lovasz_folder(base PUBLIC fmt::fmt lovasz::gmpxx lovasz::gmp PRIVATE TBB::tbb Threads::Threads)
lovasz_folder(polyhedra PUBLIC lovasz_base Boost::headers PRIVATE lovasz::mpfr $<BUILD_INTERFACE:lovasz::CGAL>)
lovasz_folder(problem PUBLIC lovasz_base)
lovasz_folder(prove PUBLIC lovasz_problem lovasz_polyhedra)
lovasz_folder(hinge/model PUBLIC lovasz_problem)
lovasz_folder(surrogate/model PUBLIC lovasz_hinge_model)
lovasz_folder(certificate PUBLIC lovasz_surrogate_model nlohmann_json::nlohmann_json PRIVATE Boost::headers)
lovasz_folder(hinge/prove PUBLIC lovasz_certificate PRIVATE lovasz_prove lovasz_polyhedra)
lovasz_folder(surrogate/prove PUBLIC lovasz_certificate PRIVATE lovasz_prove lovasz_polyhedra)
lovasz_folder(hinge/paper PUBLIC lovasz_certificate PRIVATE lovasz_polyhedra)
lovasz_folder(hinge/learn PUBLIC lovasz_hinge_model PRIVATE lovasz::mpfr Boost::headers)
lovasz_folder(io/read PUBLIC lovasz_surrogate_model PRIVATE Boost::headers nlohmann_json::nlohmann_json lovasz::csv)
lovasz_folder(io/write PUBLIC lovasz_base nlohmann_json::nlohmann_json PRIVATE Boost::headers lovasz::csv)
lovasz_folder(io/text PUBLIC lovasz_certificate lovasz_hinge_learn lovasz_io_write)
lovasz_folder(io/picture PUBLIC lovasz_io_text PRIVATE lovasz_polyhedra)
lovasz_folder(io/export PUBLIC lovasz_certificate lovasz_io_write)
lovasz_folder(api PUBLIC lovasz_io_read lovasz_io_text
  PRIVATE lovasz_checker lovasz_hinge_prove lovasz_hinge_paper lovasz_surrogate_prove lovasz_io_picture lovasz_io_export
          Boost::headers)

# What other projects link: lovasz::lovasz.
add_library(lovasz_library INTERFACE)
target_include_directories(lovasz_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(lovasz_library INTERFACE lovasz_api)
set_target_properties(lovasz_library PROPERTIES EXPORT_NAME lovasz)
add_library(lovasz::lovasz ALIAS lovasz_library)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(lovasz ${cli_sources})
target_compile_definitions(lovasz PRIVATE LOVASZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(lovasz PRIVATE lovasz_api lovasz::CLI11 Boost::headers Threads::Threads)
