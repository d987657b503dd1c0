// An older home of `memcpy`.
#pragma once

#include <string.h>
