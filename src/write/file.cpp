// Keeps a list of the unfinished files, so that an interrupt can remove them.
#include "lovasz/write/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <mutex>
#include <random>
#include <set>

#include "lovasz/support/errors.hpp"

namespace lovasz {
namespace {

namespace fs = std::filesystem;

// Recursive, as memory may run out while it is held.
std::recursive_mutex drafts_mutex;
std::set<fs::path> drafts;

[[noreturn]] void refuse_file(const fs::path& path) {
  throw BadInput("cannot write {}: {}", path.string(), std::generic_category().message(errno));
}

void fill(std::ofstream& out, const fs::path& path, const std::function<void(std::ostream&)>& write) {
  if (!out) refuse_file(path);
  write(out);
  out.close();
  if (!out) refuse_file(path);
}

/// A hidden file beside `path`. Its name is random because several machines may share the folder.
class Draft {
 public:
  explicit Draft(fs::path path)
      : path_(std::move(path)),
        draft_(path_.parent_path() / fmt::format(".lovasz-{:08x}{:08x}.part", random_(), random_())) {
    const std::lock_guard lock(drafts_mutex);
    drafts.insert(draft_);
    out.open(draft_, std::ios::binary);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    const std::lock_guard lock(drafts_mutex);
    ::unlink(draft_.c_str());
    drafts.erase(draft_);
  }

  void publish() const {
    const int descriptor = ::open(draft_.c_str(), O_WRONLY);
    const bool on_disk = descriptor >= 0 && ::fsync(descriptor) == 0;
    if (descriptor >= 0) ::close(descriptor);
    std::error_code no_earlier_file;
    const fs::file_status earlier = fs::status(path_, no_earlier_file);
    if (fs::exists(earlier)) fs::permissions(draft_, earlier.permissions(), no_earlier_file);
    if (!on_disk || ::rename(draft_.c_str(), path_.c_str()) != 0) refuse_file(path_);
  }

  std::ofstream out;

 private:
  std::random_device random_;
  fs::path path_;
  fs::path draft_;
};

}  // namespace

void write_file(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    // Renaming would replace a device or a pipe, not write to it.
    std::ofstream out(path, std::ios::binary);
    fill(out, path, write);
    return;
  }
  Draft draft(fs::exists(status) ? fs::canonical(path) : path);
  fill(draft.out, path, write);
  draft.publish();
}

bool is_unfinished_file(const fs::path& path) {
  return path.filename().string().starts_with(".lovasz-") && path.extension() == ".part";
}

void abandon_files() {
  drafts_mutex.lock();  // For good: the program is ending.
  for (const fs::path& draft : drafts) ::unlink(draft.c_str());
}

}  // namespace lovasz
