int never_linked(int number) {
  const int twice = number * 2;
  return twice;
}
