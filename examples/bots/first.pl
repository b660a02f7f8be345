#!/usr/bin/env perl
# An external bot in Perl: it plays the first legal move.
use strict;
use warnings;
use JSON::PP;

$| = 1;    # Answers must not wait in a buffer.
while (my $line = <STDIN>) {
    my $message = decode_json($line);
    next unless $message->{type} eq "turn";
    print encode_json({ move => $message->{legal}[0] }), "\n";
}
