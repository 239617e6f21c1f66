// What `sweep` shares with the commands that it repeats.
#pragma once

#include "command.hpp"
#include "lovasz/answer/answer.hpp"

namespace lovasz::cli {

/// FUNCTION, with the options that say how to read it.
Options function_argument();

/// --link, --epsilon, --target, --tight and --bound-only.
Options calibration_options();
CalibrationOptions calibration_options_from(const Arguments& arguments);
/// Whether --link is `any`. BadInput if an option is given that has no meaning then.
bool asks_for_any_link(const Arguments& arguments);

}  // namespace lovasz::cli
