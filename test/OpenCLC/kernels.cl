// Parameters of every kind, local variables, attributes, printf, and one kernel calling another.
// ALSO-ON-OPENCL:
// RUN: vkkc -DSHIFT=100 %s -o %t
// RUN: vkkc-run %t reverse --global 8 'values=[0,1,2,3,4,5,6,7]' --print values | FileCheck %s
// CHECK: values = [103, 102, 101, 100, 107, 106, 105, 104]
// RUN: vkkc-run %t move --global 2 'points=[[1,2,3],[4,5,6]]' 'by={"scale":2,"step":[1,0,-1]}' \
// RUN:   'weights=[1,10]' --print points | FileCheck %s --check-prefix=MOVE
// MOVE: item 1 has 10.0
// MOVE: points = {{\[\[}}3, 4, 5], [90, 100, 110]]
// RUN: vkkc-run %t leaves_early --global 16 --local 16 values=zeros:4 count=3 --print values \
// RUN:   | FileCheck %s --check-prefix=EARLY
// EARLY: values = [2, 0, 1, 0]

typedef struct {
  float scale;
  float3 step;
} Motion;

kernel void shift(global int* values) { values[get_global_id(0)] += SHIFT; }

__attribute__((reqd_work_group_size(4, 1, 1))) kernel void reverse(global int* restrict values) {
  local int tile[4];
  shift(values);
  tile[get_local_id(0)] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = tile[3 - get_local_id(0)];
}

kernel void move(global float3* points, Motion by, constant float* weights) {
  int i = get_global_id(0);
  points[i] = (points[i] * by.scale + by.step) * weights[i];
  if (i == 1)
    printf("item %d has %.1f\n", i, weights[i]);
}

kernel void leaves_early(global int* values, int count) {
  local int tile[16];
  int i = get_local_id(0), value = i;
  if (i >= count)
    return;
  for (int round = 0; round < 2; ++round) {
    tile[i] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = tile[(i + 1) % count];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  values[i] = value;
}
