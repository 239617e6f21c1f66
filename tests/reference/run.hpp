// Runs the built programs as a user would: from a shell, in a folder of their own.
#pragma once

#include <filesystem>
#include <string>

namespace lovasz::reference {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  /// A bash command, with `lovasz` and `lovasz-verify` on its PATH and the project's top folder in $SOURCE.
  Outcome run(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

}  // namespace lovasz::reference
