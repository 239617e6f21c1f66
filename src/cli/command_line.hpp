// From the words on the command line to a command and its arguments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"

namespace lovasz::cli {

struct Invocation {
  Command command;
  Arguments arguments;
};

/// Nothing if the words only asked for help or the version, which has then been printed. Throws BadInput.
std::optional<Invocation> parse_command_line(const std::vector<std::string>& words,
                                             const std::vector<Command>& commands);

}  // namespace lovasz::cli
