add_library(vkkcManifest STATIC OlderLibstdcxx.cpp)
vkkc_add_folder(vkkcManifest . Check.cpp Expression.cpp ExpressionGraph.cpp ExpressionJson.cpp
  Hash.cpp Json.cpp ModulePatch.cpp PackedBundle.cpp Parse.cpp Print.cpp SharedExpressions.cpp)
target_include_directories(vkkcManifest PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vkkcManifest PRIVATE
  $<BUILD_INTERFACE:vkkcHeaders::json> $<BUILD_INTERFACE:vkkcHeaders::xxhash>)
set_target_properties(vkkcManifest PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
