// `lovasz`: finds the command, runs it, and turns whatever stops it into a message and an exit status.
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "command_line.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/parallel.hpp"
#include "lovasz/write/text.hpp"
#include "output.hpp"
#include "watch.hpp"

namespace lovasz::cli {
namespace {

std::vector<Command> all_commands() {
  return {
      certify_command(),
      classify_command(),
      reports_command(),
      solve_command(),
      regions_command(),
      calibrate_command(),
      sweep_command(),
      verify_command(),
      //
      link_command(),
      score_command(),
      perceptron_command(),
      //
      paper_command(),
      //
      plot_command(),
      export_command(),
  };
}

void explain(const std::string& why, bool as_json) {
  answer_begins();
  note(printable(why));
  if (!as_json) return;
  // Unchecked, as the failure being explained may be that standard output is full.
  std::puts(json_text({{"error", why}}).c_str());
  std::fflush(stdout);
}

Status run_words(const std::vector<std::string>& words) {
  const bool as_json = std::ranges::count(words, "--json") > 0;
  const auto fail = [&](Status status, const std::string& why) {
    explain(why, as_json);
    return status;
  };
  leave_when_out_of_memory(as_json);
  try {
    const std::optional<Invocation> invocation = parse_command_line(words, all_commands());
    if (!invocation) return Status::holds;
    const Arguments& arguments = invocation->arguments;
    constexpr long most_threads = 1024;
    if (const auto threads = arguments.whole("--threads", 1, most_threads)) limit_threads(*threads);
    start_watching(arguments.number("--time-limit"), [as_json](const std::string& why) { explain(why, as_json); });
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
  // A closed pipe or a file past its size limit then fails like any other write, and unfinished files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const lovasz::Status status = lovasz::cli::run_words({argv + 1, argv + argc});
  lovasz::cli::answer_begins();
  return static_cast<int>(status);
}
