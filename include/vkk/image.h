// Storage images, textures and samplers, as parameters of a kernel. See docs/images.md.
#pragma once

#include <vkk/kernel.h>

#include <vkk/image/parameters.h>

#ifndef __VKKC__
#include <vkk/host/image.h>
#endif
