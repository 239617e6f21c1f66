// Files that appear whole or not at all: each is written beside its place, flushed, and then renamed.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

namespace lovasz {

/// BadInput, with the system's reason, if the file cannot be written. An earlier file is then untouched.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

/// Whether this is one of the hidden files that `write_file` leaves behind if the program is killed.
bool is_unfinished_file(const std::filesystem::path& path);

/// For a program that is about to exit: removes the files that are still being written, and lets no other start.
void abandon_files();

}  // namespace lovasz
