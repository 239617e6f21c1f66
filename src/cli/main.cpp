// `lovasz`: finds the command, runs it, and turns whatever stops it into a message and an exit status.
#include <algorithm>

#include "command_line.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/parallel.hpp"
#include "output.hpp"
#include "watch.hpp"

namespace lovasz::cli {
namespace {

std::vector<Command> all_commands() {
  return {certify_command(),   classify_command(), reports_command(),    solve_command(), regions_command(),
          calibrate_command(), link_command(),     score_command(),      paper_command(), sweep_command(),
          plot_command(),      export_command(),   perceptron_command(), verify_command()};
}

Status run_words(const std::vector<std::string>& words) {
  guard_process(std::ranges::count(words, "--json") > 0);
  const auto fail = [](Status status, const std::string& why) {
    explain(why);
    return status;
  };
  try {
    const std::optional<Invocation> invocation = parse_command_line(words, all_commands());
    if (!invocation) return Status::holds;
    const Arguments& arguments = invocation->arguments;
    constexpr long most_threads = 1024;
    if (const auto threads = arguments.whole("--threads", 1, most_threads)) limit_threads(*threads);
    start_watching(arguments.number("--time-limit"));
    return invocation->command.run(arguments);
  } catch (const BadInput& error) {
    return fail(Status::bad_input, error.what());
  } catch (const PastLimit& error) {
    return fail(Status::undecided, error.what());
  } catch (const std::exception& error) {
    return fail(Status::internal_error, fmt::format("internal error: {}", error.what()));
  }
}

}  // namespace
}  // namespace lovasz::cli

int main(int argc, char** argv) {
  const lovasz::Status status = lovasz::cli::run_words({argv + 1, argv + argc});
  lovasz::cli::answer_begins();
  return static_cast<int>(status);
}
