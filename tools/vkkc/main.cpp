#include "vkkc/Driver/Driver.h"

int main(int Count, char **Arguments) { return vkkc::runCommandLine(Count, Arguments); }
