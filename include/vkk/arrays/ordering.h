#pragma once

#include <vkk/arrays/temporary.h>
