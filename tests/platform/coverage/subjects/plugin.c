int shout(int times) {
  int noise = 0;
  while (times-- > 0) noise += 2;
  return noise;
}
