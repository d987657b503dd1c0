// Turns the command line's NAME=VALUE words into a kernel's arguments.
#pragma once

#include "HostArray.h"
#include <vkk/runtime/image.h>

#include <map>

namespace vkk::run {

class Values {
public:
  /// `texts` maps names to values. A name that starts with `@` is an array that is no argument.
  Values(const Kernel &kernel, const vkkc::Kernel &description,
         std::map<std::string, std::string> texts);

  /// Throws unless `name` will be an array or an image.
  void check_is_array(const std::string &name) const;
  /// Reads files and uploads arrays. The result refers to this object.
  std::vector<Argument> make_arguments(const Queue &queue);
  HostArray download(const std::string &name) const;

  Warnings warnings;

private:
  struct TypedArray {
    Array array;
    DataType type;
  };
  struct ImageWithArray {
    Image image;
    TypedArray texels; ///< As they were given.
  };

  std::optional<std::size_t> position_of(const std::string &name) const;
  const TypedArray &array_named(const std::string &name, std::size_t user, const Queue &queue);
  Array make_array(const std::string &name, const std::string &text, std::size_t user,
                   const Queue &queue);
  const ImageWithArray &image_named(const std::string &name, const Queue &queue);
  ImageWithArray make_image(const std::string &name, const Parameter &parameter,
                            const Queue &queue);
  HostArray read_host_array(const std::string &name, const std::string &text, const DataType &type,
                            std::size_t rank);

  const Kernel &kernel_;
  const vkkc::Kernel &description_;
  std::map<std::string, std::string> texts_;
  std::map<std::string, TypedArray> arrays_;
  std::map<std::string, ImageWithArray> images_;
  std::set<std::string> started_;
  std::map<std::string, std::vector<std::byte>> scalars_;
};

} // namespace vkk::run
