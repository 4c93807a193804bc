// Carries out the model's stimuli in the current folder, which dart-ci makes afresh for each test.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>

namespace {

const std::map<std::string, int> constants{
    {"read", O_RDONLY},    {"write", O_WRONLY}, {"update", O_RDWR},    {"append", O_WRONLY | O_APPEND},
    {"plain", 0},          {"create", O_CREAT}, {"truncate", O_TRUNC}, {"set", SEEK_SET},
    {"current", SEEK_CUR}, {"end", SEEK_END}};

int descriptor = -1;
std::string mode = "closed";

std::string replaced(std::string text, char from, char to) {
  std::ranges::replace(text, from, to);
  return text;
}

std::string result_of(long returned) {
  return returned < 0 ? strerrorname_np(errno) : std::to_string(returned);
}

std::string perform(const std::string& stimulus, const std::string& first, const std::string& second) {
  const std::string path = replaced(first, '_', '/');
  if (stimulus == "start") return "0";
  if (stimulus == "mkdir") return result_of(mkdir(path.c_str(), 0700));
  if (stimulus == "rmdir") return result_of(rmdir(path.c_str()));
  if (stimulus == "unlink") return result_of(unlink(path.c_str()));
  if (stimulus == "rename") return result_of(rename(path.c_str(), replaced(second, '_', '/').c_str()));
  if (stimulus == "truncate") return result_of(truncate(path.c_str(), std::stoi(second)));
  if (stimulus == "write") return result_of(write(descriptor, "w", 1));
  if (stimulus == "seek") return result_of(lseek(descriptor, std::stoi(second), constants.at(first)));
  if (stimulus == "create") {
    const int created = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600);
    return result_of(created < 0 ? created : close(created));
  }
  if (stimulus == "open") {
    descriptor = open("a", constants.at(first) | constants.at(second), 0600);
    if (descriptor >= 0) mode = first;
    return result_of(std::min(descriptor, 0));
  }
  if (stimulus == "read") {
    char byte = 0;
    const ssize_t count = read(descriptor, &byte, 1);
    return count < 0 ? result_of(count) : count == 0 ? "end" : replaced({byte}, '\0', 'z');
  }
  if (stimulus != "close") return "no such stimulus";
  mode = "closed";
  return result_of(close(descriptor));
}

void report_state() {
  for (const char* name : {"a", "b", "a_x", "b_x"}) {
    const std::string path = replaced(name, '_', '/');
    const auto status = std::filesystem::status(path);
    std::ostringstream data;
    if (is_regular_file(status)) data << std::ifstream(path).rdbuf();
    std::cout << "kind." << name << '='
              << (is_directory(status) ? "folder"
                  : exists(status)     ? "file"
                                       : "none")
              << "\ndata." << name << '=' << replaced(data.str(), '\0', 'z') << '\n';
  }
  std::cout << "mode=" << mode << "\noffset=" << (mode == "closed" ? 0 : lseek(descriptor, 0, SEEK_CUR))
            << '\n';
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    std::string stimulus, first, second;
    std::istringstream(line) >> stimulus >> first >> second;
    std::cout << "result=" << perform(stimulus, first, second) << '\n';
    report_state();
    std::cout << "ok" << std::endl;
  }
}
