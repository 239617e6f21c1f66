// Signals are blocked in every thread and taken here with sigtimedwait, so that ordinary code may handle them.
#include "watch.hpp"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>
#include <thread>

#include "lovasz/answer/answer.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/progress.hpp"
#include "lovasz/write/file.hpp"
#include "lovasz/write/text.hpp"
#include "output.hpp"

namespace lovasz::cli {
namespace {

std::recursive_mutex watch_mutex;
bool progress_shown = false;
bool answering = false;
bool last_words_as_json = false;

[[noreturn]] void stop(Status status, const std::string& why) {
  abandon_files();
  explain(why);
  ::_exit(static_cast<int>(status));
}

[[noreturn]] void watch(sigset_t signals, std::optional<double> limit) {
  const auto start = std::chrono::steady_clock::now();
  const bool terminal = ::isatty(STDERR_FILENO) != 0;
  constexpr timespec tick{.tv_sec = 0, .tv_nsec = 50'000'000};
  // Enough to print an answer that is ready, and not to finish a long stream.
  constexpr double grace = 1;
  while (true) {
    const bool signalled = ::sigtimedwait(&signals, nullptr, &tick) > 0;
    const std::lock_guard lock(watch_mutex);
    if (signalled) stop(Status::interrupted, "interrupted");
    const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (limit && elapsed >= *limit + (answering ? grace : 0))
      stop(Status::undecided, fmt::format("undecided at the time limit of {} s", *limit));
    if (terminal && !answering && elapsed >= 1) {
      std::fputs(fmt::format("\r\033[K{:.0f} s  {}", elapsed, Stage::current()).c_str(), stderr);
      progress_shown = true;
    }
  }
}

[[noreturn]] void out_of_memory() {
  watch_mutex.lock();
  std::fputs("lovasz: out of memory; try a smaller k\n", stderr);
  if (last_words_as_json && !answering) std::fputs("{\"error\":\"out of memory; try a smaller k\"}\n", stdout);
  std::fflush(stdout);
  abandon_files();
  ::_exit(static_cast<int>(Status::undecided));
}

void* allocated(void* block) {
  if (block == nullptr) out_of_memory();
  return block;
}

}  // namespace

void guard_process(bool as_json) {
  // A closed pipe or a file past its size limit then fails like any other write, and unfinished files are removed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  last_words_as_json = as_json;
  std::set_new_handler(out_of_memory);
  mp_set_memory_functions(
      [](std::size_t size) { return allocated(std::malloc(size)); },
      [](void* block, std::size_t, std::size_t size) { return allocated(std::realloc(block, size)); }, nullptr);
}

void start_watching(const std::optional<Rational>& seconds) {
  if (seconds && *seconds <= 0) throw BadInput("--time-limit must be above 0");
  std::optional<double> limit;
  constexpr int forever = 1'000'000'000;
  if (seconds && *seconds < forever) limit = seconds->get_d();

  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(watch, signals, limit).detach();
}

void explain(const std::string& why) {
  const std::lock_guard lock(watch_mutex);
  note(printable(why));
  // Half an answer must not be followed by a second one. Unchecked, as standard output may be what failed.
  if (last_words_as_json && !answering) {
    std::puts(json_text({{"error", why}}).c_str());
    std::fflush(stdout);
  }
  answering = true;
}

void wipe_progress() {
  const std::lock_guard lock(watch_mutex);
  if (progress_shown) std::fputs("\r\033[K", stderr);
  progress_shown = false;
}

void answer_begins() {
  const std::lock_guard lock(watch_mutex);
  answering = true;
  wipe_progress();
}

}  // namespace lovasz::cli
