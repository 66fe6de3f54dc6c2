//! The lines of points after a FUNCTION card.

use super::{Fielder, Head};
use crate::token::{Flaw, Place};
use crate::{Binary, Token};

impl Fielder<'_> {
    /// Moves to the next line of points, if one comes before the next card, and opens it.
    pub fn find_points(&mut self, wanted: bool) -> bool {
        let (origin, count) = (self.scanner, self.tokens.len());
        let mut comment = None;
        while !self.scanner.rest().is_empty() {
            self.scanner.skip_blanks();
            let line = self.scanner;
            let head = self.head();
            self.tokens.truncate(count);
            self.scanner = line;
            match head {
                Head::Empty => {}
                Head::Comment if !self.at_points(false) => comment = comment.or(Some(line.at)),
                Head::Comment | Head::NoVerb if self.at_points(wanted) => {
                    self.insert(Token::Data, line.at);
                    if let Some(at) = comment.filter(|_| wanted) {
                        self.refuse_comment(at);
                    }
                    return true;
                }
                _ => break,
            }
            self.scanner.next_line();
        }
        self.scanner = origin;
        false
    }

    /// Once all the points are in, only a line that plainly opens with one is taken for more.
    fn at_points(&self, wanted: bool) -> bool {
        let mut ahead = self.scanner;
        match ahead.token().1 {
            Token::Number(_) => wanted || ahead.peek() == Token::Comma,
            Token::Name | Token::Sna(_) => wanted && ahead.peek() == Token::Comma,
            first => wanted && !first.ends_card(),
        }
    }

    /// Reads the line up to the end of point number `most`. Returns where further data starts.
    pub fn points(&mut self, mut most: usize) -> Option<Place> {
        let mut in_y = false;
        loop {
            let blanks = self.scanner.skip_blanks();
            let after_point = in_y && self.scanner.after_term;
            let next @ (start, token, end) = self.scanner.token();
            let is_slash = token == Token::Product(Binary::Divide);
            if after_point && most == 1 {
                let is_data =
                    (is_slash || token == Token::Comma) && matches!(self.scanner.peek(), Token::Number(_));
                return is_data.then_some(start);
            }
            match token {
                Token::LineEnd => return None,
                Token::Semicolon => {
                    // With too few points, their count is the thing to mend.
                    let mut ahead = Fielder { scanner: self.scanner, tokens: Vec::new() };
                    ahead.scanner.next_line();
                    if most > 0 && ahead.find_points(true) {
                        self.refuse_comment(start);
                    }
                    return None;
                }
                Token::Name if after_point && blanks > 0 && !self.scanner.style.blanks_separate => {
                    return None;
                }

                _ if is_slash => {
                    self.push((start, Token::Slash, end));
                    (in_y, most) = (false, most.saturating_sub(1));
                }
                _ => {
                    in_y |= token == Token::Comma;
                    self.push_group(next);
                }
            }
        }
    }

    fn refuse_comment(&mut self, at: Place) {
        if self.scanner.style.blanks_separate {
            self.insert(Token::Bad(Flaw::CommentInData), at);
        }
    }
}
