#include <gmp.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>

#include "program.hpp"

namespace {

bool json_wanted = false;

/// GMP aborts when memory runs out and may not be unwound, and JSON's destructor allocates. So leave at once.
[[noreturn]] void out_of_memory() {
  if (json_wanted) {
    std::fputs("{\"error\": \"out of memory\", \"valid\": false}\n", stdout);
    std::fflush(stdout);
  } else {
    std::fputs("lovasz-verify: undecided: out of memory\n", stderr);
  }
  std::_Exit(lovasz::checker::undecided);
}

void* or_leave(void* block) {
  if (!block) out_of_memory();
  return block;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  json_wanted = std::ranges::count(arguments, "--json") > 0;
  std::set_new_handler(out_of_memory);
  mp_set_memory_functions(
      [](std::size_t size) { return or_leave(std::malloc(size)); },
      [](void* block, std::size_t, std::size_t size) { return or_leave(std::realloc(block, size)); }, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::ios::sync_with_stdio(false);
  return lovasz::checker::run_verify(arguments, std::cin, std::cout, std::cerr);
}
