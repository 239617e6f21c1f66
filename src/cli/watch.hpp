// A thread that watches the work: it shows progress on a terminal, and ends the program on Ctrl-C or at the time limit.
// Stopping from outside needs no polling in the loops, and works inside CGAL's solver, which has no time limit.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "command.hpp"

namespace lovasz::cli {

/// Call once, before any other thread starts. `report` is told why the program is about to end.
void start_watching(const std::optional<Rational>& seconds, std::function<void(const std::string& why)> report);

/// Makes a failed allocation, in GMP too, end the program as undecided. GMP cannot be unwound, and would abort.
void leave_when_out_of_memory(bool as_json);

/// Call before writing to standard error. Wipes the progress line.
void wipe_progress();

/// Call before the answer is printed. From then on the time limit and the progress line are off; Ctrl-C still works.
void answer_begins();

}  // namespace lovasz::cli
