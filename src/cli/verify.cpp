// `lovasz verify`: the same checker as lovasz-verify, with every way of giving --function.
#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "inputs.hpp"
#include "lovasz/checker/checker.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/support/parallel.hpp"
#include "lovasz/support/progress.hpp"
#include "output.hpp"

namespace lovasz::cli {
namespace {

Json read_certificate(const std::string& path) {
  if (path == "-") return checker::read(std::cin);
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    throw BadInput("cannot read {}: {}", path, std::generic_category().message(file ? EISDIR : errno));
  }
  return checker::read(file);
}

/// A built-in takes its k from the certificate, unless -k says otherwise.
Json expected_function(const Arguments& arguments, const Json& certificate) {
  const std::string text = arguments.required("--function");
  FunctionOptions options = function_options_from(arguments);
  const Json::json_pointer k("/function/k");
  if (!options.k)
    options.k = certificate.contains(k) && certificate[k].is_number_unsigned()
                    ? std::clamp(certificate[k].get<int>(), 1, limit::by_size)
                    : 1;
  const std::optional<SetFunction> named = arguments.has("-k") ? std::nullopt : named_function(text, options);
  const SetFunction f = named ? *named : function_from(text, arguments);
  require_within_limits(f);
  return encode(f);
}

Status run_verify(const Arguments& arguments) {
  const Stage stage("checking the certificate");
  const bool as_json = arguments.has("--json");
  try {
    const Json certificate = read_certificate(arguments.required("FILE"));
    const Json function = arguments.has("--function") ? expected_function(arguments, certificate) : Json();
    const Json findings = checker::check(certificate, {function.is_null() ? nullptr : &function, {}, thread_count()});
    print(as_json ? json_text(findings) + '\n' : checker::describe(findings));
    return Status::holds;
  } catch (const checker::Invalid& error) {
    print(as_json ? json_text({{"valid", false}, {"error", error.what()}}) + '\n'
                  : fmt::format("The certificate is not valid: {}\n", error.what()));
    return Status::refuted;
  } catch (const checker::TooLarge& error) {
    throw PastLimit("{}", error.what());
  }
}

}  // namespace

Command verify_command() {
  const Options own{{"FILE", Option::Kind::value, "", "A certificate, or - for standard input"},
                    {"--function", Option::Kind::value, "FUNCTION", "Reject a certificate about any other f"}};
  return {"verify", "Check a certificate, as lovasz-verify does", own + function_options(),
          "Limits: those of the checker, in docs/certificate.md.\nExample: lovasz verify proof.json --function jaccard",
          run_verify};
}

}  // namespace lovasz::cli
