// Printing, and saving the certificate.
#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ostream>

#include "lovasz/support/errors.hpp"
#include "lovasz/write/file.hpp"
#include "watch.hpp"

namespace lovasz::cli {

Options certificate_options() {
  return {{"--certificate", Option::Kind::output, "FILE", "Save the proof, for lovasz-verify"}};
}

void refuse_output() {
  if (errno != EPIPE) throw BadInput("cannot write to standard output: {}", std::generic_category().message(errno));
  // The reader has seen enough, as with `| head`, and wants no message.
  abandon_files();
  std::_Exit(static_cast<int>(Status::bad_input));
}

void print(std::string_view text) {
  answer_begins();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) refuse_output();
}

void print_json(const Json& fields) { print(json_text(fields) + '\n'); }

void note(std::string_view text) {
  wipe_progress();
  std::fputs(fmt::format("lovasz: {}\n", text).c_str(), stderr);
}

void save_certificate(const Arguments& arguments, const Json& certificate) {
  if (const auto path = arguments.text("--certificate")) {
    write_file(*path, [&](std::ostream& out) { out << json_text(certificate) << '\n'; });
  }
}

void keep_evidence(const Arguments& arguments, const Answer& answer) {
  save_certificate(arguments, answer.certificate);
  if (answer.fields.contains("note")) note(answer.fields["note"].get<std::string>());
}

Status conclude(const Arguments& arguments, const Answer& answer,
                const std::function<std::string(const Json&)>& in_words) {
  keep_evidence(arguments, answer);
  if (arguments.has("--json")) {
    print_json(answer.fields);
  } else {
    print(in_words(answer.fields));
  }
  return answer.status;
}

}  // namespace lovasz::cli
