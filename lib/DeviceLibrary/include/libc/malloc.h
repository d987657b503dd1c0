// An older home of `malloc`.
#pragma once

#include <stdlib.h>
