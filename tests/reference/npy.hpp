// The bytes of .npy files, put together by hand, so that a test can also get them wrong.
#pragma once

#include <string>
#include <vector>

namespace lovasz::reference {

/// In this machine's byte order.
template <class T>
std::string bytes_of(const std::vector<T>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(T)};
}

inline std::string npy_with_header(const std::string& header, const std::string& data, char version = 1) {
  std::string file = std::string("\x93NUMPY") + version + '\0';
  for (int byte = 0; byte < (version == 1 ? 2 : 4); ++byte) file += static_cast<char>(header.size() >> (8 * byte));
  return file + header + data;
}

inline std::string npy(const std::string& dtype, const std::string& shape, const std::string& data,
                       bool fortran = false) {
  return npy_with_header(
      "{'descr': '" + dtype + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': " + shape + ", }\n",
      data);
}

}  // namespace lovasz::reference
