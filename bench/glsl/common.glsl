// A file holds several shaders, and -DNAME selects one.
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require

layout(local_size_x_id = 0, local_size_y_id = 1) in;

#define ARGUMENTS layout(push_constant) uniform Arguments
#define INPUT(at, type, name) layout(binding = at) restrict readonly buffer Buffer##at { type name[]; }
#define OUTPUT(at, type, name) layout(binding = at) restrict buffer Buffer##at { type name[]; }
