find_package(nlohmann_json 3.11 REQUIRED)
find_path(VKKC_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(vkkcManifest STATIC OlderLibstdcxx.cpp)
vkkc_add_folder(vkkcManifest . Check.cpp Expression.cpp ExpressionGraph.cpp ExpressionJson.cpp
  Hash.cpp Json.cpp ModulePatch.cpp PackedBundle.cpp Parse.cpp Print.cpp SharedExpressions.cpp)
target_include_directories(vkkcManifest PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(vkkcManifest SYSTEM PRIVATE ${VKKC_XXHASH_INCLUDE_DIR})
target_link_libraries(vkkcManifest PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(vkkcManifest PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
