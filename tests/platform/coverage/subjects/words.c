int count_words(const char* text) {
  int words = 1;
  for (; *text != '\0'; ++text) {
    if (*text == ' ') ++words;
    if (*text == '\t') {
      words += 2;
    }
  }
  return words;
}
