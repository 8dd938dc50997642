//! Parses the structure of a module. Each line is first tried as a typed node, and is otherwise
//! kept as text, so only broken structure is an error.

use std::{mem, ops::Range, str::FromStr};

use super::{
    cursor::{Cursor, is_space},
    scan::Extent,
    syntax::{Syntax, parse_field},
    *,
};
use crate::{Error, MAX_INPUT};

impl FromStr for Module {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, Cursor::module)
    }
}

macro_rules! from_str {
    ($($type:ident by $method:ident),*) => {$(
        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                parse(text, |cursor| {
                    let above = cursor.comments_above()?;
                    let node = cursor.$method(above)?;
                    node.ok_or_else(|| cursor.error(cursor.at, concat!("expected a SIL ", stringify!($type))))
                })
            }
        }
    )*};
}

from_str!(Function by function, Block by lone_block, Instruction by any_instruction);

fn parse<'a, T>(
    text: &'a str,
    node: impl FnOnce(&mut Cursor<'a>) -> Result<T, Error>,
) -> Result<T, Error> {
    if text.len() > MAX_INPUT {
        return Err(Error::TooLarge);
    }
    let mut cursor = Cursor::new(text.trim_start_matches('\u{feff}'));
    let node = node(&mut cursor)?;
    cursor.check_depth()?;
    cursor.skip_blank_lines();
    if cursor.rest().is_empty() {
        Ok(node)
    } else {
        Err(cursor.error(cursor.at, "expected nothing more"))
    }
}

impl Cursor<'_> {
    fn module(&mut self) -> Result<Module, Error> {
        let mut items = Vec::new();
        // The lines since the last blank one that belong to no node, and the comments that end them.
        let mut paragraph: Option<Range<usize>> = None;
        let mut above = Vec::new();
        let mut above_start = 0;
        let text = self.text;
        let end_paragraph = |lines: Option<Range<usize>>, items: &mut Vec<Item>| {
            let lines = lines
                .and_then(|lines| text.get(lines))
                .map(|lines| lines.trim_start_matches('\u{feff}').trim_end());
            items.extend(
                lines.filter(|lines| !lines.is_empty()).map(|lines| Item::Text(with_lf(lines))),
            );
        };
        loop {
            let line_start = self.at;
            if self.is_at_line_end() && !self.is_at_comment() {
                end_paragraph(paragraph.take(), &mut items);
                above.clear();
                if self.eat("\n").is_none() {
                    return Ok(Module { items });
                }
                continue;
            }
            if above.is_empty() {
                above_start = line_start;
            }
            if self.is_at_comment() {
                above.push(with_lf(self.comment()?));
            } else if let Some(item) = self.item(mem::take(&mut above))? {
                // A scope takes no comments, so they stay in the paragraph.
                let end = if matches!(item, Item::Scope(_)) { line_start } else { above_start };
                end_paragraph(paragraph.take().map(|lines| lines.start..end), &mut items);
                items.push(item);
                self.eat("\n");
                continue;
            } else {
                self.scan(Extent::Declaration)?;
                self.comment_after()?;
            }
            paragraph = Some(paragraph.map_or(line_start, |lines| lines.start)..self.at);
            self.eat("\n");
        }
    }

    fn item(&mut self, above: Vec<String>) -> Result<Option<Item>, Error> {
        Ok(match self.next_word() {
            "sil" => self.function(above)?.map(Item::Function),
            "sil_scope" => {
                self.statement(Self::scope, |cursor| cursor.peek() == b'\n').map(Item::Scope)
            }
            _ => self.instruction(above, false)?.map(Item::Instruction),
        })
    }

    fn scope(&mut self) -> Option<DebugScope> {
        let number = parse_field!("sil_scope {}", self);
        self.eat("{")?;
        let location = parse_field!("{} ", self);
        let parent = match parse_field!("parent {}", self) {
            Some(scope) => ScopeParent::Scope(scope),
            None => {
                ScopeParent::Function(parse_field!("parent {}", self), parse_field!(": ${}", self))
            }
        };
        let inlined_at = parse_field!("inlined_at {}", self);
        self.eat("}").map(|()| DebugScope { number, location, parent, inlined_at })
    }

    fn function(&mut self, above: Vec<String>) -> Result<Option<Function>, Error> {
        let start = self.at;
        let header = self.across_lines(|cursor| {
            cursor.eat("sil")?;
            Some((
                parse_field!("{}", cursor),
                parse_field!("{ }?", cursor),
                parse_field!("{} : $", cursor),
            ))
        });
        let Some((linkage, attributes, name)): Option<(_, _, Symbol)> = header else {
            return Ok(None);
        };
        let ty = self.type_or_text(Extent::FunctionType, |cursor| {
            cursor.peek() == b'{' || cursor.is_at_statement_end()
        })?;
        let has_body = self.across_lines(|cursor| cursor.eat("{")).is_some();
        let comments = Comments { above, after: self.comment_after()? };
        let mut function = Function { linkage, attributes, comments, ..Function::new(name, ty) };
        if has_body {
            self.body(&mut function, start)?;
        }
        Ok(Some(function))
    }

    fn body(&mut self, function: &mut Function, start: usize) -> Result<(), Error> {
        loop {
            let above = self.comments_above()?;
            if self.eat("}").is_some() {
                function.closing_comments = Comments { above, after: self.comment_after()? };
                let is_empty = function.blocks.is_empty() && function.effects.is_empty();
                return if is_empty {
                    Err(self.error(start, "this function's body is empty"))
                } else {
                    Ok(())
                };
            } else if self.rest().is_empty() || self.next_word() == "sil" {
                return Err(self.error(start, "this function is not closed"));
            } else if function.blocks.is_empty() && self.peek() == b'[' {
                let effect = with_lf(self.scan(Extent::Declaration)?)
                    + &self.comment_after()?.unwrap_or_default();
                function.effects.extend(above.into_iter().chain([effect]));
            } else {
                self.block_line(above, &mut function.blocks)?;
            }
        }
    }

    /// Adds a label or an instruction to `blocks`.
    fn block_line(&mut self, above: Vec<String>, blocks: &mut Vec<Block>) -> Result<(), Error> {
        if let Some((label, arguments)) = self.label()? {
            let comments = Comments { above, after: self.comment_after()? };
            blocks.push(Block { arguments, comments, ..Block::new(label) });
        } else {
            let instruction = self.any_instruction(above)?;
            let instruction =
                instruction.ok_or_else(|| self.error(self.at, "expected an instruction"))?;
            match blocks.last_mut() {
                Some(block) => block.instructions.push(instruction),
                None => blocks.push(Block::unlabelled().push(instruction)),
            }
        }
        Ok(())
    }

    fn lone_block(&mut self, mut above: Vec<String>) -> Result<Option<Block>, Error> {
        let mut blocks = Vec::new();
        while !self.rest().is_empty() {
            self.block_line(above, &mut blocks)?;
            above = self.comments_above()?;
        }
        Ok(blocks.pop().filter(|_| blocks.is_empty() && above.is_empty()))
    }

    fn label(&mut self) -> Result<Option<(Label, Vec<Argument>)>, Error> {
        let start = self.at;
        let Some(label) = self.attempt(Label::parse) else { return Ok(None) };
        let mut arguments = Vec::new();
        while let Some((value, ownership)) = self.across_lines(|cursor| {
            cursor.eat(if arguments.is_empty() { "(" } else { "," })?;
            Some((parse_field!("{} :", cursor), parse_field!("{ } $", cursor)))
        }) {
            let ty = self.type_or_text(Extent::ArgumentType, |cursor| {
                cursor.after_blanks().starts_with([',', ')'])
            })?;
            arguments.push(Argument { value, ownership, ty });
        }
        let end = if arguments.is_empty() {
            self.eat(":")
        } else {
            self.across_lines(|cursor| cursor.eat("):"))
        };
        if end.is_none() {
            self.at = start;
        }
        Ok(end.map(|()| (label, arguments)))
    }

    fn any_instruction(&mut self, above: Vec<String>) -> Result<Option<Instruction>, Error> {
        self.instruction(above, true)
    }

    /// Unless an instruction `is_expected`, a line with neither results nor a known form is none.
    fn instruction(
        &mut self,
        above: Vec<String>,
        is_expected: bool,
    ) -> Result<Option<Instruction>, Error> {
        let start = self.at;
        let is_list = self.peek() == b'(';
        let results: Option<Vec<Value>> = self.across_lines(|cursor| match cursor.peek() {
            b'(' => Some(parse_field!("({, }) =", cursor)),
            _ => Some(vec![parse_field!("{} =", cursor)]),
        });
        let has_parentheses = is_list && results.as_ref().is_some_and(|results| results.len() < 2);
        let typed = |cursor: &mut Self| {
            Some((
                Operation::parse(cursor)?,
                parse_field!(", {}", cursor),
                parse_field!(", scope {}", cursor),
            ))
        };
        let (operation, location, scope) = match self.statement(typed, Self::is_at_statement_end) {
            Some(typed) => typed,
            None if is_expected || results.is_some() => match self.scan(Extent::Instruction)? {
                "" => {
                    self.at = start;
                    return Ok(None);
                }
                text => (Operation::Unknown { text: Unparsed(with_lf(text)) }, None, None),
            },
            None => return Ok(None),
        };
        let comments = Comments { above, after: self.comment_after()? };
        let results = results.unwrap_or_default();
        Ok(Some(Instruction { results, has_parentheses, operation, location, scope, comments }))
    }

    fn type_or_text(
        &mut self,
        extent: Extent,
        is_end: fn(&mut Self) -> bool,
    ) -> Result<Type, Error> {
        match self.statement(Type::parse, is_end) {
            Some(ty) => Ok(ty),
            None => match self.scan(extent)? {
                "" => Err(self.error(self.at, "expected a type")),
                text => Ok(TypeKind::Unknown(with_lf(text)).into()),
            },
        }
    }

    /// Parses something that `is_end` must follow: on one line, as compilers write it, or else
    /// over several.
    fn statement<T>(
        &mut self,
        parse: impl Fn(&mut Self) -> Option<T>,
        is_end: fn(&mut Self) -> bool,
    ) -> Option<T> {
        [false, true].into_iter().find_map(|crosses_lines| {
            self.attempt(|cursor| {
                let node = if crosses_lines { cursor.across_lines(&parse) } else { parse(cursor) }?;
                let end = cursor.at;
                is_end(cursor).then(|| cursor.at = end).map(|()| node)
            })
        })
    }

    fn across_lines<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.crosses_lines = true;
        let node = self.attempt(parse);
        self.crosses_lines = false;
        node
    }

    /// Whether nothing more belongs to this statement, on this line or the next.
    fn is_at_statement_end(&mut self) -> bool {
        if self.peek() == b'}' {
            return true;
        }
        let rest = self.rest();
        let is_continued = self.after_blanks().starts_with([',', ':', '-', '<', '.']);
        // A block comment ends the statement only if nothing of the statement follows it.
        let is_past_comment = !rest.starts_with("/*") || self.comment().is_ok();
        !is_continued && is_past_comment && (self.is_at_line_end() || self.byte() == b'}')
    }

    /// The text from the next token on, whichever line that is on.
    fn after_blanks(&self) -> &str {
        self.rest().trim_start_matches(is_space)
    }

    fn skip_blank_lines(&mut self) {
        while self.eat("\n").is_some() {}
        self.peek();
    }

    fn comments_above(&mut self) -> Result<Vec<String>, Error> {
        let mut comments = Vec::new();
        self.skip_blank_lines();
        while self.is_at_comment() {
            comments.push(with_lf(self.comment()?));
            self.skip_blank_lines();
        }
        Ok(comments)
    }

    fn comment_after(&mut self) -> Result<Option<String>, Error> {
        let start = self.at;
        let mut end = start;
        while self.is_at_line_end() && self.is_at_comment() {
            end = self.at + self.comment()?.len();
        }
        Ok((end > start).then(|| with_lf(&self.text[start..end])))
    }
}

fn with_lf(text: &str) -> String {
    if !text.contains('\r') {
        return text.into();
    }
    text.split('\n').map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n")
}
