// Scans, sorts, searches and scatters. docs/scans-and-sorts.md describes them.
#pragma once

#include <vkk/arrays/ordering/compress.h>
#include <vkk/arrays/ordering/scans.h>
#include <vkk/arrays/ordering/scatter.h>
#include <vkk/arrays/ordering/search.h>
#include <vkk/arrays/ordering/sorts.h>
