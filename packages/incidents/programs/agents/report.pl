#!/usr/bin/perl
# {{about}}
use strict;
use Socket;

my ($server, $port) = ("{{server}}", "{{port}}");
my $key    = "{{key}}";
my $source = "{{source}}";

# {{start}}
my $text = "";
if (open my $file, "<", $source) { sysread $file, $text, 200 }

socket my $link, AF_INET, SOCK_STREAM, 0;
connect $link, pack_sockaddr_in($port, inet_aton($server)) or die "$server: $!\n";
syswrite $link, "$key @ARGV\n$text";
print "sent to $server\n";
