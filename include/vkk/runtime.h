// Loads bundles and launches their kernels on Vulkan or OpenCL. See docs/runtime.md.
//
//   vkk::Device device = vkk::Device::open();
//   vkk::Kernel saxpy = vkk::Bundle::load("kernels.vkk").kernel("saxpy");
//   vkk::Array x = vkk::Array::from(device.queue(), std::vector<float>{1, 2, 3});
//   vkk::Array y = vkk::Array::zeros<float>(device.queue(), {3});
//   saxpy.launch({.global = 3}, 2.0f, x, y);
//   std::vector<float> result = y.to_vector<float>();
//
// Device, Queue, Event, Array, Image, Bundle and Kernel are handles: a copy names the same thing,
// keeps it alive, and may be used from any thread. Failures throw vkk::Error.
#pragma once

#include <vkk/runtime/array.h>
#include <vkk/runtime/autotune.h>
#include <vkk/runtime/device.h>
#include <vkk/runtime/error.h>
#include <vkk/runtime/graph.h>
#include <vkk/runtime/image.h>
#include <vkk/runtime/job.h>
#include <vkk/runtime/kernel.h>
#include <vkk/runtime/sharing.h>
