// Certifies Jaccard on three labels. The fields are those that `lovasz certify --json` prints.
#include <iostream>
#include <lovasz/answer/answer.hpp>

int main() {
  const lovasz::Answer answer = lovasz::certify(lovasz::jaccard(3));
  std::cout << answer.fields["reports"]["essential_count"].get<std::string>() << " essential reports\n";
  return static_cast<int>(answer.status);
}
