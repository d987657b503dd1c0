// The functions that make, rearrange, index and reduce arrays. docs/array-functions.md lists them.
#pragma once

#include <vkk/arrays/concatenate.h>
#include <vkk/arrays/generators.h>
#include <vkk/arrays/indexing.h>
#include <vkk/arrays/padding.h>
#include <vkk/arrays/random.h>
#include <vkk/arrays/reduce.h>
#include <vkk/arrays/reshape.h>
#include <vkk/arrays/restriding.h>
#include <vkk/arrays/take.h>
#include <vkk/arrays/temporary.h>
#include <vkk/arrays/triangles.h>
#include <vkk/arrays/variance.h>
