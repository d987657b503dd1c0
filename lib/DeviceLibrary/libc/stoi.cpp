// std::stoi, std::stod and their family.
#include <__verbose_abort>
#include <errno.h>
#include <stdlib.h>
#include <string>

namespace {

template <class Number, class Reader>
Number convert(const std::string &Text, size_t *Used, Reader Read) {
  int Before = errno;
  errno = 0;
  char *End = const_cast<char *>(Text.c_str());
  auto Wide = Read(Text.c_str(), &End);
  if (End == Text.c_str())
    std::__libcpp_verbose_abort("uncaught exception std::invalid_argument: no number in a string");
  if (errno == ERANGE || (sizeof(Number) < sizeof Wide && Number(Wide) != Wide))
    std::__libcpp_verbose_abort("uncaught exception std::out_of_range: a number in a string");
  errno = Before;
  if (Used != nullptr)
    *Used = End - Text.c_str();
  return Number(Wide);
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

#define DEFINE_FOR_INTEGER(Type, Name, Reader)                                                     \
  Type Name(const string &Text, size_t *Used, int Base) {                                          \
    return convert<Type>(Text, Used,                                                               \
                         [=](const char *From, char **End) { return Reader(From, End, Base); });   \
  }

DEFINE_FOR_INTEGER(int, stoi, strtol)
DEFINE_FOR_INTEGER(long, stol, strtol)
DEFINE_FOR_INTEGER(long long, stoll, strtoll)
DEFINE_FOR_INTEGER(unsigned long, stoul, strtoul)
DEFINE_FOR_INTEGER(unsigned long long, stoull, strtoull)

float stof(const string &Text, size_t *Used) { return convert<float>(Text, Used, strtof); }
double stod(const string &Text, size_t *Used) { return convert<double>(Text, Used, strtod); }
long double stold(const string &Text, size_t *Used) { return stod(Text, Used); }

_LIBCPP_END_NAMESPACE_STD
