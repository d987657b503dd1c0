#include <vkkcc/collectives/device_wide.h>
