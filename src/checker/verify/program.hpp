// lovasz-verify, apart from its process, so that tests can run it.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace lovasz::checker {

enum ExitStatus { valid = 0, not_valid = 1, bad_usage = 2, undecided = 3 };

ExitStatus run_verify(const std::vector<std::string>& arguments, std::istream& in, std::ostream& out,
                      std::ostream& err);

}  // namespace lovasz::checker
