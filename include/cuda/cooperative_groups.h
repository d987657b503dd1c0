// Cooperative groups: blocks, tiles and coalesced groups, and a grid's ranks and sizes.
#pragma once

#include <vkkcc/collectives/groups.h>
#include <vkkcc/collectives/partitions.h>
#include <vkkcc/collectives/tiles.h>
