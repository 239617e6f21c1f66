// What a command is: a table of what it takes, and a function that parses, calls and prints.
// Only command_line.cpp knows CLI11, which is slow to compile and reads numbers loosely: every value arrives as text.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lovasz/exact/rational.hpp"

namespace lovasz {
enum class Status;
}

namespace lovasz::cli {

struct Option {
  enum class Kind { flag, value, repeated, output };

  /// "--link", "-o,--output", or "FUNCTION" for a positional argument, which is required. Looked up by its last name.
  std::string name;
  Kind kind = Kind::flag;
  std::string placeholder;
  std::string help;
};
using Options = std::vector<Option>;

inline Options operator+(Options a, const Options& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// What the user typed. Each BadInput thrown here names the option.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values) : values_(std::move(values)) {}

  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  std::string required(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  std::optional<Rational> number(const std::string& name) const;
  std::optional<long> whole(const std::string& name, long least, long most) const;
  /// One of `choices`, in any letter case.
  std::optional<std::string> choice(const std::string& name, const std::vector<std::string>& choices) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

/// BadInput, which calls it `name`, unless the text is a whole number in this range.
long whole_number(const std::string& name, const std::string& text, long least, long most);

struct Command {
  std::string name;
  std::string summary;
  /// Besides --json, --threads and --time-limit, which every command takes.
  Options options;
  /// Ends the command's help: its limits, and an example.
  std::string footer;
  Status (*run)(const Arguments&) = nullptr;
};

Command certify_command();
Command classify_command();
Command reports_command();
Command solve_command();
Command regions_command();
Command calibrate_command();
Command link_command();
Command score_command();
Command paper_command();
Command sweep_command();
Command plot_command();
Command export_command();
Command perceptron_command();
Command verify_command();

}  // namespace lovasz::cli
