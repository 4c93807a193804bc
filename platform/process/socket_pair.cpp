#include "platform/process/socket_pair.h"

#include <array>
#include <cstring>

#include "platform/process/system_error.h"

namespace dart {
namespace {

struct Envelope {
  char byte = 0;
  iovec content{&byte, sizeof byte};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{
      .msg_iov = &content, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

}  // namespace

SocketPair::SocketPair(int type) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()), "make a pair of sockets");
  ours = Descriptor(ends[0]);
  theirs = Descriptor(ends[1]);
}

bool send_descriptor(int socket, int descriptor) {
  Envelope envelope;
  cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
  rights->cmsg_len = CMSG_LEN(sizeof descriptor);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
  if (descriptor < 0) envelope.header.msg_controllen = 0;
  return TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.header, MSG_NOSIGNAL)) > 0;
}

bool receive_descriptor(int socket, Descriptor& descriptor) {
  Envelope envelope;
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC)) <= 0) return false;
  int number = -1;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
    std::memcpy(&number, CMSG_DATA(rights), sizeof number);
  }
  descriptor = Descriptor(number);
  return true;
}

}  // namespace dart
