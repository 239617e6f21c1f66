#include "program.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <thread>

#include "../reading.hpp"
#include "expected.hpp"

namespace lovasz::checker {
namespace {

constexpr const char* usage = R"(Usage: lovasz-verify FILE [--json] [--function F] [-k K] [--threads N]

Checks a certificate that lovasz wrote, and prints what it proves. FILE may be - for standard input.

  --json         print the findings as one JSON object
  --function F   reject a certificate about any other function. F is hamming, zero-one, capped:R, geometric:B,
                 weighted:1,2,5/2, by-size:0,3,5, jaccard, dice, or a JSON file with "order": "binary" and
                 "values" or "by_label"
  -k K           with --function, reject a certificate about any other number of elements
  --threads N    use at most N threads (default: all)
  --help         print this text
  --version      print the version

Exit status: 0 valid (a proof of a refutation too), 1 not valid, 2 bad usage or a file that cannot be read,
3 past one of the limits in docs/certificate.md.
)";

struct Request {
  std::optional<std::string> file;
  std::optional<Json> function;
  unsigned threads = std::thread::hardware_concurrency();
};

int positive_count(const std::string& option, const std::string& value) {
  int count = 0;
  const char* end = value.data() + value.size();
  require(std::from_chars(value.data(), end, count).ptr == end && count > 0, option, " needs a positive whole number");
  return count;
}

Request request_in(const std::vector<std::string>& arguments) {
  Request request;
  std::map<std::string, std::string> options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const std::string name = argument.substr(0, argument.find('='));
    if (name == "--function" || name == "-k" || name == "--threads") {
      require(name != argument || i + 1 < arguments.size(), name, " needs a value");
      const std::string value = name == argument ? arguments.at(++i) : argument.substr(name.size() + 1);
      require(options.emplace(name, value).second, name, " is given twice");
    } else if (argument != "--json") {
      require(argument == "-" || !argument.starts_with('-'), "unknown option ", excerpt(argument));
      require(!request.file, "give one certificate at a time");
      request.file = argument;
    }
  }
  require(request.file.has_value(), "give a certificate to check, or --help");
  require(options.contains("--function") || !options.contains("-k"), "-k needs --function");
  if (options.contains("--threads")) request.threads = positive_count("--threads", options["--threads"]);
  const int k = options.contains("-k") ? positive_count("-k", options["-k"]) : 0;
  if (options.contains("--function")) request.function = expected_function(options["--function"], k);
  return request;
}

/// The exit status, and the text to print if it is `valid`, or else the reason.
std::pair<ExitStatus, std::string> verify(const std::vector<std::string>& arguments, bool json, std::istream& in) {
  ExitStatus if_refused = bad_usage;
  try {
    const Request request = request_in(arguments);
    std::ifstream file;
    if (request.file != "-") file.open(request.file.value(), std::ios::binary);
    require(request.file == "-" || file.is_open(), "cannot open ", excerpt(*request.file));
    if_refused = not_valid;
    const Options options{request.function ? &*request.function : nullptr, nullptr, request.threads};
    const Json findings = check(read(file.is_open() ? file : in), options);
    return {valid, json ? findings.dump(2) + "\n" : describe(findings)};
  } catch (const Invalid& error) {
    return {if_refused, error.what()};
  } catch (const TooLarge& error) {
    return {undecided, error.what()};
  } catch (const std::bad_alloc&) {
    return {undecided, "out of memory"};
  } catch (const std::ios_base::failure& error) {
    return {bad_usage, "cannot read the file: " + error.code().message()};
  }
}

}  // namespace

ExitStatus run_verify(const std::vector<std::string>& arguments, std::istream& in, std::ostream& out,
                      std::ostream& err) {
  const auto given = [&](const char* option) { return std::ranges::count(arguments, option) > 0; };
  const auto [status, message] = given("--help") || given("-h") ? std::pair(valid, std::string(usage))
                                 : given("--version")
                                     ? std::pair(valid, std::string("lovasz-verify " LOVASZ_VERSION "\n"))
                                     : verify(arguments, given("--json"), in);
  if (status == valid) {
    out << message;
  } else if (given("--json")) {
    out << Json{{"valid", false}, {"error", message}}.dump(2, ' ', false, Json::error_handler_t::replace) << "\n";
  } else if (status == not_valid) {
    out << "The certificate is not valid: " << message << "\n";
  } else {
    err << "lovasz-verify: " << (status == undecided ? "undecided: " : "") << message << "\n";
  }
  if (out.flush()) return status;
  err << "lovasz-verify: cannot write to standard output\n";
  return status == valid ? bad_usage : status;
}

}  // namespace lovasz::checker
