// Just enough of .npy to exchange arrays of a known type with vkkc-run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

template <class T>
constexpr const char* type_name = sizeof(T) == sizeof(float) ? "float" : "double";

template <class T> std::filesystem::path file_for(const std::string& prefix) {
  return prefix + "-" + type_name<T> + ".npy";
}

/// A row is one T or a struct of several.
template <class T, class Row>
void write_npy(const std::string& prefix, const std::vector<Row>& rows) {
  constexpr std::size_t columns =
      sizeof(Row) / sizeof(T); // NOLINT(bugprone-sizeof-expression): may be 1
  std::string header = "{'descr': '<f" + std::to_string(sizeof(T)) +
                       "', 'fortran_order': False, 'shape': (" + std::to_string(rows.size()) + "," +
                       (columns > 1 ? std::to_string(columns) : "") + "), }";
  header.resize(117, ' ');
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(file_for<T>(prefix), std::ios::binary);
  file << "\x93NUMPY\1" << '\0' << char(header.size() + 1) << '\0' << header << '\n';
  file.write(reinterpret_cast<const char*>(rows.data()),
             std::streamsize(rows.size() * sizeof(Row)));
  file.close();
}

template <class T, class Row = T> std::vector<Row> read_npy(const std::string& prefix) {
  std::size_t size = std::filesystem::file_size(file_for<T>(prefix));
  std::ifstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(file_for<T>(prefix), std::ios::binary);
  std::uint16_t header_size = 0;
  file.ignore(8).read(reinterpret_cast<char*>(&header_size), 2).ignore(header_size);
  std::vector<Row> rows((size - 10 - header_size) / sizeof(Row));
  file.read(reinterpret_cast<char*>(rows.data()), std::streamsize(rows.size() * sizeof(Row)));
  return rows;
}
