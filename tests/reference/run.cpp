// The command and its output are kept beside the folder, so that the folder holds only what the program leaves.
#include "reference/run.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace lovasz::reference {

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "lovasz-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = std::filesystem::path(name) / "work";
  std::filesystem::create_directory(path_);
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_.parent_path(), ignored);
}

void Folder::write(const std::string& name, const std::string& text) const {
  std::ofstream(path_ / name, std::ios::binary) << text;
}

std::string Folder::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return text.str();
}

Outcome Folder::run(const std::string& command) const {
  write("../command", "export SOURCE='" LOVASZ_SOURCE_DIR "' PATH='" LOVASZ_BIN_DIR "':$PATH\n" + command + '\n');
  const int status =
      std::system(("cd '" + path_.string() + "' && bash ../command </dev/null >../out 2>../err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

}  // namespace lovasz::reference
