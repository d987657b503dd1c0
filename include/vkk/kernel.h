// The kernel language. Under vkkc it compiles for a device; under any other compiler it runs on the
// CPU through vkk::host::launch.
#pragma once

// Older ones cannot deduce a view's rank, and would say so in pages of template errors.
#if defined(__clang_major__) && __clang_major__ < 16
#error "<vkk/kernel.h> needs Clang 16 or later, or g++"
#endif

#include <vkk/common/half.h>
#include <vkk/kernel/arrays/assignment.h>
#include <vkk/kernel/arrays/mixed_math.h>
#include <vkk/kernel/arrays/reductions.h>
#include <vkk/kernel/atomic_ref.h>
#include <vkk/kernel/attributes.h>
#include <vkk/kernel/barrier.h>
#include <vkk/kernel/ids.h>
#include <vkk/kernel/local.h>
#include <vkk/kernel/math.h>
#include <vkk/kernel/matrix.h>
#include <vkk/kernel/packed_dot.h>
#include <vkk/kernel/shared.h>
#include <vkk/kernel/spec.h>
#include <vkk/kernel/subgroup.h>
#include <vkk/kernel/vec.h>
#include <vkk/kernel/view.h>
#include <vkk/kernel/workgroup.h>

#ifndef __VKKC__
#include <vkk/host/launch.h>
#endif

#include <assert.h>
#include <stdio.h>
