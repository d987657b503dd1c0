// No compiled library holds the members of std::string, so each source instantiates those it uses.
#pragma once

#define _LIBCPP_STRING_V1_EXTERN_TEMPLATE_LIST(declare, character)
