.PHONY: build/counter
build/counter: counter.c
	mkdir -p build
	$(CC) -g $(CFLAGS) $< -o $@ $$(pkg-config --cflags --libs gtk+-3.0) $(LDFLAGS)
